package io.pumphouse.cli.testing;

import static java.util.Objects.requireNonNull;

import io.pumphouse.cli.console.TerminalText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results as the XML that CI servers read: a suite for each file. */
public final class JUnitReport {
    private JUnitReport() {}

    public static void write(List<TestResult> results, Path file) throws IOException {
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        try (OutputStream out = Files.newOutputStream(file)) {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            start("testsuites", "pumphouse test", results, xml);
            for (List<TestResult> suite : results.stream()
                    .collect(Collectors.groupingBy(TestResult::file, LinkedHashMap::new, Collectors.toList()))
                    .values()) {
                start("testsuite", suite.get(0).file(), suite, xml);
                for (TestResult result : suite) {
                    write(result, xml);
                }
                xml.writeEndElement();
            }
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    private static void start(String element, String name, List<TestResult> results, XMLStreamWriter xml)
            throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        xml.writeAttribute("name", legal(name));
        xml.writeAttribute("tests", Integer.toString(results.size()));
        xml.writeAttribute("failures", count(results, TestResult.Status.FAIL));
        xml.writeAttribute("errors", count(results, TestResult.Status.ERROR));
        xml.writeAttribute(
                "time",
                seconds(results.stream().mapToDouble(TestResult::seconds).sum()));
    }

    private static void write(TestResult result, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("name", legal(result.name()));
        xml.writeAttribute("classname", legal(result.file()));
        xml.writeAttribute("file", legal(result.file()));
        xml.writeAttribute("line", Integer.toString(result.line()));
        xml.writeAttribute("time", seconds(result.seconds()));
        if (result.status() != TestResult.Status.PASS) {
            xml.writeStartElement(result.status() == TestResult.Status.FAIL ? "failure" : "error");
            xml.writeAttribute("message", legal(result.details().get(0)));
            xml.writeCharacters(
                    result.details().stream().map(JUnitReport::legal).collect(Collectors.joining("\n")));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String count(List<TestResult> results, TestResult.Status status) {
        return Long.toString(
                results.stream().filter(result -> result.status() == status).count());
    }

    private static String seconds(double seconds) {
        return String.format(Locale.ROOT, "%.3f", seconds);
    }

    /** XML has no way to write most control characters, or these two. */
    private static String legal(String text) {
        return TerminalText.of(text).replaceAll("[\\x{fffe}\\x{ffff}]", "?");
    }
}
