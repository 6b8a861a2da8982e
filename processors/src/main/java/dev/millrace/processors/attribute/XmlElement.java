package dev.millrace.processors.attribute;

import dev.millrace.api.BadDataException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a small XML document. A document type is refused, and with it all entities. */
record XmlElement(Element element) {
    private static final String MAX_DEPTH = "100";

    static XmlElement parse(String xml) {
        try {
            var factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", MAX_DEPTH);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler()); // The built-in one also prints.
            return new XmlElement(builder.parse(new InputSource(new StringReader(xml.strip())))
                    .getDocumentElement());
        } catch (SAXParseException e) {
            throw new BadDataException(
                    "the XML cannot be read at line " + e.getLineNumber() + ", column " + e.getColumnNumber() + ": "
                            + e.getMessage(),
                    e);
        } catch (ParserConfigurationException | SAXException | IOException e) {
            throw new IllegalStateException("the JDK's XML parser cannot read text in memory", e);
        }
    }

    List<XmlElement> children(String name) {
        var children = new ArrayList<XmlElement>();
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child && child.getTagName().equals(name)) children.add(new XmlElement(child));
        }
        return children;
    }

    Optional<String> text(String child) {
        return children(child).stream().findFirst().map(found -> found.element.getTextContent());
    }

    String requiredText(String child) {
        return text(child)
                .orElseThrow(
                        () -> new BadDataException("<" + element.getTagName() + "> has no <" + child + ">. Add one."));
    }
}
