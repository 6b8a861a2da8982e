package dev.millrace.processors.attribute;

import dev.millrace.api.setting.Choice;

/** Where the text that is made of attributes goes. */
public enum Destination {
    /** Into an attribute. The content stays. */
    @Choice("flowfile-attribute")
    ATTRIBUTE,
    /** In place of the content, with its {@code mime.type}. */
    @Choice("flowfile-content")
    CONTENT
}
