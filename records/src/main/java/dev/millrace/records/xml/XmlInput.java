package dev.millrace.records.xml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.millrace.api.BadDataException;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Opens XML without ever reading what it refers to, and within limits. Any thread may use it. */
public final class XmlInput {
    private static final int MAX_DEPTH = 500;
    private static final int MAX_TEXT = 64 << 20;
    private static final int MAX_EXPANSIONS = 10_000;
    private static final int MAX_EXPANDED = 1 << 20;

    private final Supplier<XMLInputFactory> factory;

    private XmlInput(Supplier<XMLInputFactory> factory) {
        this.factory = factory;
    }

    /** Passes over a document type, so the use of an entity that it declares is an error. */
    public static XmlInput withoutEntities() {
        var shared = new WstxInputFactory();
        shared.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        shared.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        shared.setProperty(XMLInputFactory.IS_COALESCING, true);
        shared.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH);
        shared.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, MAX_TEXT);
        shared.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, MAX_TEXT);
        shared.getConfig().doParseLazily(false);
        return new XmlInput(() -> shared);
    }

    /** Expands the entities that the document itself defines. The JDK's parser can bound their size; it is not for sharing. */
    public static XmlInput withOwnEntities() {
        return new XmlInput(() -> {
            XMLInputFactory own = XMLInputFactory.newDefaultFactory();
            own.setProperty("http://java.sun.com/xml/stream/properties/ignore-external-dtd", true);
            own.setProperty("jdk.xml.entityExpansionLimit", MAX_EXPANSIONS);
            own.setProperty("jdk.xml.totalEntitySizeLimit", MAX_EXPANDED);
            own.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
            own.setXMLResolver((publicId, systemId, base, namespace) -> {
                throw new XMLStreamException("It refers to an external entity, which is never read");
            });
            return own;
        });
    }

    public XMLStreamReader open(InputStream in) throws XMLStreamException {
        return factory.get().createXMLStreamReader(in);
    }

    /** Says where and why the content is not XML. Rethrows a failure to read, which is no fault of the data. */
    public static BadDataException describe(XMLStreamException e) throws IOException {
        if (e.getCause() instanceof IOException io && !(io instanceof CharConversionException)) throw io;
        Location at = e.getLocation();
        String place = at == null ? "" : "line " + at.getLineNumber() + ", column " + at.getColumnNumber() + ": ";
        String found = String.valueOf(e.getMessage())
                .replaceFirst("(?s)^ParseError.*?Message: ", "")
                .replaceFirst("(?s)\\.?\\s*(\\n at \\[.*)?$", "");
        return new BadDataException(place + "the XML cannot be read. " + found + ". Correct the text.", e);
    }
}
