package dev.millrace.records.xml;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An element or an attribute of one record.
 *
 * @param text null if it is only white space
 * @param members its attributes and its children, in order
 */
record Element(String name, boolean isAttribute, @Nullable String text, List<Element> members) {}
