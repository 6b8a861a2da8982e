package dev.millrace.records.xml;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The elements of a document that are its records, one after another. For one thread. */
final class RecordElements implements Closeable {
    private static final int HEAP_PER_ELEMENT = 1000;

    private final InputStream source;
    private final XMLStreamReader xml;
    private final boolean withAttributes;
    private final long mostElements = Runtime.getRuntime().maxMemory() / HEAP_PER_ELEMENT;
    private boolean beforeWrapper;
    private long elements;
    private int line;

    RecordElements(XmlInput input, Content content, boolean wrapped, boolean withAttributes) throws IOException {
        this.source = content.open();
        this.beforeWrapper = wrapped;
        this.withAttributes = withAttributes;
        try {
            this.xml = input.open(source);
        } catch (XMLStreamException e) {
            source.close();
            throw XmlInput.describe(e);
        }
    }

    /** Null at the end. */
    @Nullable
    Element next() throws IOException {
        try {
            while (xml.hasNext()) {
                if (xml.next() != XMLStreamConstants.START_ELEMENT) continue;
                line = xml.getLocation().getLineNumber();
                elements = 0;
                if (!beforeWrapper) return element();
                beforeWrapper = false;
            }
            return null;
        } catch (XMLStreamException e) {
            throw XmlInput.describe(e);
        }
    }

    String place() {
        return "the record at line " + line;
    }

    private Element element() throws XMLStreamException {
        if (++elements > mostElements) {
            throw new BadDataException(place()
                    + " has too many elements to hold. If they are the records, set \"Expect Records as Array\".");
        }
        String name = xml.getLocalName();
        var members = new ArrayList<Element>();
        for (int i = 0; withAttributes && i < xml.getAttributeCount(); i++) {
            members.add(new Element(xml.getAttributeLocalName(i), true, xml.getAttributeValue(i), List.of()));
        }
        StringBuilder text = null;
        for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                members.add(element());
            } else if (event == XMLStreamConstants.CHARACTERS && !xml.isWhiteSpace()) {
                if (text == null) text = new StringBuilder(xml.getTextLength());
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
        }
        return new Element(name, false, text == null ? null : text.toString(), members);
    }

    @Override
    public void close() throws IOException {
        try (source) {
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }
}
