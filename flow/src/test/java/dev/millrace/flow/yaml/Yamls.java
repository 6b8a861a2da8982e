package dev.millrace.flow.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.Samples;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.read.FlowReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** What the tests of the format share. */
final class Yamls {
    static final YamlWriter WRITER = new YamlWriter(Samples.CATALOG);
    static final String SHOP = resource("/shop.yaml");

    private Yamls() {}

    static String resource(String name) {
        try (InputStream in = Yamls.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Flow read(String yaml) {
        return FlowReader.read("flow.yaml", yaml.getBytes(UTF_8));
    }

    static ProcessorSpec step(Flow flow, String id) {
        return flow.root().all(ProcessorSpec.class).stream()
                .filter(step -> step.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    /** The lines that differ, after "-" or "+". */
    static String diff(String before, String after) {
        List<String> was = before.lines().toList();
        List<String> is = after.lines().toList();
        int[][] common = new int[was.size() + 1][is.size() + 1];
        for (int i = was.size() - 1; i >= 0; i--) {
            for (int j = is.size() - 1; j >= 0; j--)
                common[i][j] = was.get(i).equals(is.get(j))
                        ? common[i + 1][j + 1] + 1
                        : Math.max(common[i + 1][j], common[i][j + 1]);
        }
        var out = new StringBuilder();
        int i = 0;
        int j = 0;
        while (i < was.size() || j < is.size()) {
            if (i < was.size() && j < is.size() && was.get(i).equals(is.get(j))) {
                i++;
                j++;
            } else if (j == is.size() || (i < was.size() && common[i + 1][j] >= common[i][j + 1])) {
                out.append('-').append(was.get(i++)).append('\n');
            } else {
                out.append('+').append(is.get(j++)).append('\n');
            }
        }
        return out.toString();
    }
}
