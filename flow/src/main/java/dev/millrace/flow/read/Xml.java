package dev.millrace.flow.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.model.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/** An element of an XML document, without its attributes. */
record Xml(String name, Location location, String text, List<Xml> children) {
    /** @throws UnreadableFlowException if it is damaged, has a DTD or is past a limit */
    static Xml parse(String file, byte[] bytes) {
        var builder = new Builder(file);
        try {
            SAXParser parser = SAXParserFactory.newDefaultInstance().newSAXParser();
            parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            parser.setProperty("http://xml.org/sax/properties/lexical-handler", builder);
            // Without a DTD these would only limit depth, which is checked here, and the number of "&lt;" and the like.
            for (String limit : List.of("maxElementDepth", "totalEntitySizeLimit", "maxGeneralEntitySizeLimit"))
                parser.setProperty("jdk.xml." + limit, "0");
            parser.parse(new ByteArrayInputStream(bytes), builder);
            return requireNonNull(builder.root);
        } catch (SAXException | IOException e) {
            int line = e instanceof SAXParseException place ? Math.max(0, place.getLineNumber()) : 0;
            String cause = String.valueOf(e.getMessage()).strip().replaceFirst("\\.$", "");
            throw new UnreadableFlowException(
                    new Location(file, line),
                    "this is not valid XML: " + cause + ". Correct it, or export the flow again.");
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("the JDK's parser has its default configuration", e);
        }
    }

    List<Xml> all(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    /** The text of the first child of this name. */
    @Nullable
    String text(String childName) {
        return all(childName).stream().findFirst().map(Xml::text).orElse(null);
    }

    private static final class Builder extends DefaultHandler2 {
        private record Open(Location location, StringBuilder text, List<Xml> children) {}

        private final String file;
        private final Deque<Open> open = new ArrayDeque<>();
        private @Nullable Locator locator;
        private @Nullable Xml root;
        private int count;

        Builder(String file) {
            this.file = file;
        }

        @Override
        public void setDocumentLocator(Locator given) {
            locator = given;
        }

        @Override
        public void startDTD(String name, @Nullable String publicId, @Nullable String systemId) {
            throw new UnreadableFlowException(here(), "a DOCTYPE is not allowed, and NiFi writes none. Remove it.");
        }

        @Override
        public void startElement(String uri, String localName, String name, Attributes attributes) {
            TreeParser.checkLimits(open.size() + 1, ++count, here());
            open.push(new Open(here(), new StringBuilder(), new ArrayList<>()));
        }

        @Override
        public void characters(char[] text, int start, int length) {
            open.element().text().append(text, start, length);
        }

        @Override
        public void endElement(String uri, String localName, String name) {
            Open ended = open.pop();
            String text = ended.children().isEmpty() ? ended.text().toString() : "";
            var element = new Xml(name, ended.location(), text, List.copyOf(ended.children()));
            if (open.isEmpty()) root = element;
            else open.element().children().add(element);
        }

        private Location here() {
            return new Location(file, locator == null ? 0 : Math.max(0, locator.getLineNumber()));
        }
    }
}
