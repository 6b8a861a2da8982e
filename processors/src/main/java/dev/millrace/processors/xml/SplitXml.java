package dev.millrace.processors.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.processors.content.Splits;
import dev.millrace.processors.content.Splitter;
import dev.millrace.records.TextOutput;
import dev.millrace.records.xml.XmlInput;
import dev.millrace.records.xml.XmlText;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Makes a document of each element at some depth, with the namespaces that are in force there. */
@Component(
        nifi = "org.apache.nifi.processors.standard.SplitXml",
        routes = {
            "split: The elements.",
            "original: The input, once it is split.",
            "failure: The input, unchanged, if it is not XML."
        })
public final class SplitXml extends Splitter {
    private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>";

    /** @param depth How far below the root the elements are: 1 for its children. */
    public record Settings(
            @Property(value = "Split Depth", min = 1) @Default("1")
            int depth) {}

    private final int depth;
    private final XmlInput input = XmlInput.withoutEntities();

    public SplitXml(Settings settings) {
        super("split");
        depth = settings.depth();
    }

    @Override
    protected void cut(FlowFile file, Splits splits) throws IOException {
        try (InputStream in = file.content().open()) {
            cutChildren(input.open(in), 0, Map.of(), splits);
        } catch (XMLStreamException e) {
            throw XmlInput.describe(e);
        }
    }

    private void cutChildren(XMLStreamReader xml, int level, Map<String, String> namespaces, Splits splits)
            throws XMLStreamException, IOException {
        while (xml.hasNext() && xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (!xml.isStartElement()) continue;
            if (level < depth) {
                cutChildren(xml, level + 1, inForce(xml, namespaces), splits);
                continue;
            }
            ContentWriter part = splits.newContent(0);
            var out = new TextOutput(part, UTF_8);
            out.text().append(DECLARATION);
            copy(xml, namespaces, out);
            out.flush();
            splits.add(splits.next(part.finish()));
        }
    }

    private static Map<String, String> inForce(XMLStreamReader xml, Map<String, String> outer) {
        if (xml.getNamespaceCount() == 0) return outer;
        var all = new TreeMap<>(outer);
        for (int i = 0; i < xml.getNamespaceCount(); i++) {
            String prefix = xml.getNamespacePrefix(i);
            all.put(
                    prefix == null || prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix,
                    Objects.requireNonNullElse(xml.getNamespaceURI(i), ""));
        }
        return all;
    }

    private static void copy(XMLStreamReader xml, Map<String, String> inherited, TextOutput out)
            throws XMLStreamException, IOException {
        StringBuilder text = out.text();
        String name = qualified(xml.getPrefix(), xml.getLocalName());
        text.append('<').append(name);
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            attribute(
                    qualified(xml.getAttributePrefix(i), xml.getAttributeLocalName(i)), xml.getAttributeValue(i), text);
        }
        inForce(xml, inherited).forEach((declaration, uri) -> attribute(declaration, uri, text));
        text.append('>');
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (xml.isStartElement()) copy(xml, Map.of(), out);
            else if (xml.isCharacters()) XmlText.escape(xml.getText(), false, text);
            out.endRecord();
        }
        text.append("</").append(name).append('>');
    }

    private static void attribute(String name, String value, StringBuilder text) {
        XmlText.escape(value, true, text.append(' ').append(name).append("=\""));
        text.append('"');
    }

    private static String qualified(@Nullable String prefix, String name) {
        return prefix == null || prefix.isEmpty() ? name : prefix + ":" + name;
    }
}
