package dev.millrace.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.http.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class OpenApiTest {
    private static final Path COPY = Path.of("../docs/openapi.json");

    @TempDir
    static Path folder;

    static JsonNode document;

    @BeforeAll
    static void ask() throws IOException {
        try (var server = TestServer.start(folder)) {
            document = server.as(Role.VIEWER).get("/api/openapi.json").json();
        }
    }

    @Test
    void theCopyInTheDocsIsFresh() throws IOException {
        String expected = document.toPrettyString().replace("\r\n", "\n") + "\n";
        if (Boolean.getBoolean("millrace.rewrite")) Files.writeString(COPY, expected);
        assertThat(Files.readString(COPY).equals(expected))
                .as(
                        "docs/openapi.json is stale. Run: ./mvnw -pl server -am test -Dtest=OpenApiTest -Dmillrace.rewrite=true")
                .isTrue();
    }

    @Test
    void aRecordSaysWhatIsRequiredAndWhatItMeans() {
        JsonNode user = document.at("/components/schemas/NewUser");
        assertThat(user.get("required").toString()).isEqualTo("[\"name\",\"role\"]");
        assertThat(user.at("/properties/password/description").asString()).isEqualTo("At least 12 characters.");
        assertThat(document.at("/components/schemas/Role/enum").toString())
                .isEqualTo("[\"VIEWER\",\"OPERATOR\",\"EDITOR\"]");
    }

    @Test
    void everyReferenceLeadsSomewhereAndEveryOperationHasItsOwnId() {
        assertThat(document.findValuesAsString("$ref"))
                .isNotEmpty()
                .noneMatch(target -> document.at(target.substring(1)).isMissingNode());
        assertThat(document.findValuesAsString("operationId")).doesNotHaveDuplicates();
    }
}
