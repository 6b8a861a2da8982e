package dev.millrace.processors.xml;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.processors.attribute.Destination;
import dev.millrace.processors.content.EachFile;
import dev.millrace.records.xml.XmlInput;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import net.sf.saxon.lib.Feature;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.Serializer;
import net.sf.saxon.s9api.XPathExecutable;
import net.sf.saxon.s9api.XPathSelector;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmNodeKind;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.trans.XPathException;

/** Evaluates XPath 3.1 expressions on XML content, and puts the results in attributes or in its place. */
@Component(
        nifi = "org.apache.nifi.processors.standard.EvaluateXPath",
        routes = {
            "matched: With the results.",
            "unmatched: A path that is to give a node gives none.",
            "failure: The content is not XML, or a path fails or gives several nodes."
        })
public final class EvaluateXPath implements Processor {
    /**
     * @param destination Where the results go. The content takes the result of exactly one path.
     * @param result What a result is.
     * @param allowsDtd Whether the entities and defaults that a document declares are used. External ones never are.
     * @param paths One XPath per property, which is named after its attribute.
     */
    public record Settings(
            @Property("Destination") @Default("CONTENT") Destination destination,
            @Property("Return Type") @Default("AUTO") Result result,

            @Property(value = "Allow DTD", nifi23 = "Validate DTD") @Default("false")
            boolean allowsDtd,

            @Dynamic SequencedMap<String, String> paths) {}

    public enum Result {
        /** A node for the content, and a string for an attribute. */
        @Choice("auto-detect")
        AUTO,
        /** The XML of the one node that is selected. */
        @Choice("nodeset")
        NODE,
        /** The text of the first thing that is selected; empty if there is none. */
        @Choice("string")
        STRING
    }

    private static final int HEAP_PER_BYTE = 12;

    private final net.sf.saxon.s9api.Processor saxon = new net.sf.saxon.s9api.Processor(false);
    private final Map<String, XPathExecutable> paths = new LinkedHashMap<>();
    private final XmlInput input;
    private final boolean toContent;
    private final boolean wantsNode;

    public EvaluateXPath(Settings settings) {
        toContent = settings.destination() == Destination.CONTENT;
        wantsNode = settings.result() == Result.NODE || (settings.result() == Result.AUTO && toContent);
        if (toContent && settings.paths().size() != 1) {
            throw new SettingException(
                    "Destination",
                    "the content takes exactly one XPath, and there are "
                            + settings.paths().size() + ". Give one, or choose flowfile-attribute.");
        }
        input = settings.allowsDtd() ? XmlInput.withOwnEntities() : XmlInput.withoutEntities();
        // Functions such as doc() read nothing, and errors are only thrown.
        saxon.setConfigurationProperty(Feature.ALLOWED_PROTOCOLS, "none");
        saxon.getUnderlyingConfiguration().setErrorReporterFactory(configuration -> error -> {});
        settings.paths().forEach((name, path) -> {
            try {
                paths.put(name, saxon.newXPathCompiler().compile(path));
            } catch (SaxonApiException e) {
                throw new SettingException(
                        name, "this is not an XPath: " + e.getMessage() + ". For a name in a namespace, write *:name.");
            }
        });
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.MATCHED, Route.UNMATCHED, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        var selectors = new LinkedHashMap<String, XPathSelector>();
        paths.forEach((name, path) -> selectors.put(name, path.load()));
        EachFile.orFail(batch, out, file -> {
            Map<String, String> results = evaluate(selectors, parse(file.content()));
            if (results.isEmpty()) out.send(Route.UNMATCHED, file);
            else
                out.send(
                        Route.MATCHED,
                        toContent
                                ? file.withContent(
                                        Content.of(results.values().iterator().next()))
                                : file.with(results));
        });
    }

    private XdmNode parse(Content content) throws IOException {
        if (content.size() > Runtime.getRuntime().maxMemory() / HEAP_PER_BYTE) {
            throw new BadDataException("The XML, " + new DataSize(content.size())
                    + ", is too large to hold as a tree. Split it first, or give Millrace a larger heap.");
        }
        try (InputStream in = content.open()) {
            return XmlTree.read(input.open(in), saxon.getUnderlyingConfiguration());
        } catch (XMLStreamException e) {
            throw XmlInput.describe(e);
        } catch (XPathException e) {
            throw XmlInput.describe(new XMLStreamException(e.getMessage(), e));
        }
    }

    /** Empty if any node is not there. */
    private Map<String, String> evaluate(Map<String, XPathSelector> selectors, XdmNode document) {
        var results = new LinkedHashMap<String, String>();
        for (var path : selectors.entrySet()) {
            try {
                path.getValue().setContextItem(document);
                XdmValue found = path.getValue().evaluate();
                if (wantsNode && found.size() == 0) return Map.of();
                if (wantsNode && found.size() > 1) {
                    throw new BadDataException("The XPath \"%s\" selects %d nodes, not one. Narrow it, as in (path)[1]."
                            .formatted(path.getKey(), found.size()));
                }
                results.put(path.getKey(), found.size() == 0 ? "" : print(found.itemAt(0)));
            } catch (SaxonApiException | UnsupportedOperationException e) {
                throw new BadDataException(
                        "The XPath \"" + path.getKey() + "\" cannot be applied to this XML: " + e.getMessage() + ".",
                        e);
            }
        }
        return results;
    }

    private String print(XdmItem item) throws SaxonApiException {
        if (!wantsNode || !(item instanceof XdmNode node) || node.getNodeKind() == XdmNodeKind.ATTRIBUTE)
            return item.getStringValue();
        Serializer serializer = saxon.newSerializer();
        serializer.setOutputProperty(Serializer.Property.METHOD, "xml");
        serializer.setOutputProperty(Serializer.Property.INDENT, "yes");
        return serializer.serializeNodeToString(node);
    }
}
