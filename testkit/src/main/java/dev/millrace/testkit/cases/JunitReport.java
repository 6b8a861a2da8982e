package dev.millrace.testkit.cases;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes results as the JUnit XML that CI servers read, with a suite for each file. */
public final class JunitReport {
    private static final Pattern NOT_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

    private final XMLStreamWriter xml;

    private JunitReport(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static void write(List<CaseResult> results, Path file) throws IOException {
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        try (Writer out = Files.newBufferedWriter(file)) {
            new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out)).document(results);
        } catch (XMLStreamException e) {
            throw new IOException("The report cannot be written to " + file, e);
        }
    }

    private void document(List<CaseResult> results) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        open("testsuites");
        totals(results);
        Map<String, List<CaseResult>> byFile = results.stream()
                .collect(Collectors.groupingBy(
                        result -> result.location().file(), LinkedHashMap::new, Collectors.toList()));
        for (var suite : byFile.entrySet()) {
            open("testsuite");
            attribute("name", suite.getKey());
            totals(suite.getValue());
            for (CaseResult result : suite.getValue()) testCase(result);
            xml.writeEndElement();
        }
        xml.writeEndDocument();
        xml.close();
    }

    private void testCase(CaseResult result) throws XMLStreamException {
        open("testcase");
        attribute("name", result.name());
        attribute("classname", result.location().file());
        attribute("file", result.location().file());
        attribute("line", result.location().line());
        time(result.time());
        if (result.verdict() != CaseResult.Verdict.PASS) {
            open(result.verdict() == CaseResult.Verdict.FAIL ? "failure" : "error");
            attribute("message", result.details().lines().findFirst().orElse(""));
            xml.writeCharacters(legal(result.details()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private void totals(List<CaseResult> results) throws XMLStreamException {
        attribute("tests", results.size());
        attribute("failures", CaseResult.Verdict.FAIL.countIn(results));
        attribute("errors", CaseResult.Verdict.ERROR.countIn(results));
        time(results.stream().map(CaseResult::time).reduce(Duration.ZERO, Duration::plus));
    }

    private void time(Duration time) throws XMLStreamException {
        attribute("time", BigDecimal.valueOf(time.toMillis(), 3));
    }

    private void open(String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }

    private void attribute(String name, Object value) throws XMLStreamException {
        xml.writeAttribute(name, legal(value.toString()));
    }

    private static String legal(String text) {
        return NOT_XML.matcher(text).replaceAll("\uFFFD");
    }
}
