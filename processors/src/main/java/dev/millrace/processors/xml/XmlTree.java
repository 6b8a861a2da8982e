package dev.millrace.processors.xml;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import net.sf.saxon.Configuration;
import net.sf.saxon.event.ReceiverOption;
import net.sf.saxon.expr.parser.Loc;
import net.sf.saxon.om.AttributeInfo;
import net.sf.saxon.om.AttributeMap;
import net.sf.saxon.om.EmptyAttributeMap;
import net.sf.saxon.om.FingerprintedQName;
import net.sf.saxon.om.NamePool;
import net.sf.saxon.om.NamespaceMap;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.NodeName;
import net.sf.saxon.om.SequenceTool;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.str.StringTool;
import net.sf.saxon.str.StringView;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.tree.tiny.TinyBuilder;
import net.sf.saxon.type.BuiltInAtomicType;
import net.sf.saxon.type.Untyped;
import org.jspecify.annotations.Nullable;

/** Builds Saxon's tree of one document. Saxon's own bridge from StAX takes half as long again. */
final class XmlTree {
    private final XMLStreamReader xml;
    private final TinyBuilder tree;
    private final NamePool pool;
    /** By local name: the name that last had it, which as a rule is the only one. */
    private final Map<String, NodeName> names = new HashMap<>();

    private XmlTree(XMLStreamReader xml, Configuration saxon) {
        this.xml = xml;
        this.tree = new TinyBuilder(saxon.makePipelineConfiguration());
        this.pool = saxon.getNamePool();
    }

    static XdmNode read(XMLStreamReader xml, Configuration saxon) throws XMLStreamException, XPathException {
        return new XmlTree(xml, saxon).document();
    }

    private XdmNode document() throws XMLStreamException, XPathException {
        tree.open();
        tree.startDocument(ReceiverOption.NONE);
        children(NamespaceMap.emptyMap(), false);
        tree.endDocument();
        tree.close();
        return new XdmNode(tree.getCurrentRoot());
    }

    private void children(NamespaceMap namespaces, boolean inElement) throws XMLStreamException, XPathException {
        while (xml.hasNext()) {
            switch (xml.next()) {
                case XMLStreamConstants.START_ELEMENT -> element(namespaces);
                case XMLStreamConstants.END_ELEMENT -> {
                    return;
                }
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE -> {
                    if (inElement) text();
                }
                case XMLStreamConstants.COMMENT ->
                    tree.comment(StringView.of(xml.getText()), Loc.NONE, ReceiverOption.NONE);
                case XMLStreamConstants.PROCESSING_INSTRUCTION ->
                    tree.processingInstruction(
                            xml.getPITarget(), StringView.of(orEmpty(xml.getPIData())), Loc.NONE, ReceiverOption.NONE);
                default -> {}
            }
        }
    }

    private void element(NamespaceMap outer) throws XMLStreamException, XPathException {
        NamespaceMap namespaces = outer;
        for (int i = 0; i < xml.getNamespaceCount(); i++) {
            namespaces = namespaces.bind(
                    orEmpty(xml.getNamespacePrefix(i)), NamespaceUri.of(orEmpty(xml.getNamespaceURI(i))));
        }
        NodeName name = name(xml.getPrefix(), xml.getNamespaceURI(), xml.getLocalName());
        tree.startElement(name, Untyped.getInstance(), attributes(), namespaces, Loc.NONE, ReceiverOption.NONE);
        children(namespaces, true);
        tree.endElement();
    }

    private AttributeMap attributes() {
        if (xml.getAttributeCount() == 0) return EmptyAttributeMap.getInstance();
        var all = new ArrayList<AttributeInfo>(xml.getAttributeCount());
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            all.add(new AttributeInfo(
                    name(xml.getAttributePrefix(i), xml.getAttributeNamespace(i), xml.getAttributeLocalName(i)),
                    BuiltInAtomicType.UNTYPED_ATOMIC,
                    xml.getAttributeValue(i),
                    Loc.NONE,
                    ReceiverOption.NONE));
        }
        return SequenceTool.attributeMapFromList(all);
    }

    private void text() throws XPathException {
        if (xml.getTextLength() == 0) return;
        tree.characters(
                StringTool.compress(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength(), false),
                Loc.NONE,
                ReceiverOption.NONE);
    }

    private NodeName name(@Nullable String prefix, @Nullable String uri, String local) {
        NodeName name = names.get(local);
        if (name == null
                || !name.getPrefix().equals(orEmpty(prefix))
                || !name.getURI().equals(orEmpty(uri))) {
            name = new FingerprintedQName(orEmpty(prefix), NamespaceUri.of(orEmpty(uri)), local, pool);
            names.put(local, name);
        }
        return name;
    }

    private static String orEmpty(@Nullable String text) {
        return requireNonNullElse(text, "");
    }
}
