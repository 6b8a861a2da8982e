package dev.millrace.processors.xml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.records.xml.XmlInput;
import java.io.StringReader;
import java.util.List;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.XdmNode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XmlTreeTest {
    private static final String EVERY_NODE =
            "string-join((//node() | //@*) ! (path(), name(), string(), ./self::* ! sort(in-scope-prefixes(.))), '|')";

    private final net.sf.saxon.s9api.Processor saxon = new net.sf.saxon.s9api.Processor(false);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<a/>",
                "<?xml version='1.0'?>\n<!-- first --><?style sheet?>\n<a>\n  <b x='1' y=''>t</b> <?bare?><!---->\n</a>\n<!-- last -->\n",
                "<a>one <![CDATA[<two>]]> &amp; &#x1F600; Zoë 東京<b><![CDATA[]]></b>tail</a>",
                "<a xmlns='urn:1' xmlns:p='urn:2'><p:a p:a='1' a='2' xml:lang='de'><a xmlns=''/><p:a xmlns:p='urn:3'/></p:a><a/></a>"
            })
    void buildsTheTreeThatSaxonBuilds(String document) throws Exception {
        XdmNode expected = saxon.newDocumentBuilder().build(new StreamSource(new StringReader(document)));
        for (XmlInput input : List.of(XmlInput.withoutEntities(), XmlInput.withOwnEntities())) {
            XdmNode built = XmlTree.read(input.open(Content.of(document).open()), saxon.getUnderlyingConfiguration());
            assertThat(built).hasToString(expected.toString());
            assertThat(saxon.newXPathCompiler().evaluate(EVERY_NODE, built))
                    .hasToString(saxon.newXPathCompiler()
                            .evaluate(EVERY_NODE, expected)
                            .toString());
        }
    }
}
