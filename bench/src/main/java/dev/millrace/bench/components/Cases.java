package dev.millrace.bench.components;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.json.JsonMapper;

/**
 * The content of {@code cases.yaml}.
 *
 * @param servers the components that have no case, by the server that they need
 * @param shared what the file's aliases refer to
 */
record Cases(Map<String, List<String>> servers, List<Object> shared, Map<String, Case> cases) {
    static Cases read() throws IOException {
        try (InputStream in = requireNonNull(Cases.class.getResourceAsStream("cases.yaml"))) {
            var yaml = new org.snakeyaml.engine.v2.api.Load(
                    LoadSettings.builder().setMaxAliasesForCollections(1000).build());
            Cases all = JsonMapper.shared().convertValue(yaml.loadFromInputStream(in), Cases.class);
            all.cases.forEach((name, each) -> each.name = name);
            return all;
        }
    }
}
