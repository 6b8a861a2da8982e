package dev.millrace.amqp;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.flowFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.rig.FreePorts;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsTest {
    private static ProcessorAssert publisher() throws IOException {
        return assertThatProcessor(PublishAMQP.class)
                .with("Host Name", "127.0.0.1")
                .with("Port", "" + FreePorts.next())
                .with("User Name", "u")
                .with("Password", "very-secret")
                .with("Routing Key", "k");
    }

    @Test
    void refusesWhatCannotWork() throws IOException {
        publisher().with("Password", null).isRefused("\"Password\"", "needs a user and a password");
        publisher().with("cert-authentication", "true").isRefused("\"SSL Context Service\"", "by certificate needs it");
        publisher().with("Brokers", "127.0.0.1").isRefused("\"Brokers\"", "one:5672,two:5672");
        publisher().with("header.separator", "::").isRefused("\"::\" is not one character");
    }

    @Test
    void dataWaitsForABrokerThatIsAway() throws IOException {
        Outcome outcome =
                publisher().with("ssl-client-auth", "NONE").given(flowFile()).run();

        assertThat(outcome.at("failure")).isEmpty();
        assertThat(outcome.stuck()).isNotEmpty();
        assertThat(outcome.bulletins().getFirst())
                .contains("Cannot connect to the AMQP broker at 127.0.0.1:", "Connection refused")
                .doesNotContain("very-secret");
    }

    @Test
    void headersAreSplitAsTheyAreJoined() {
        var headers = new LinkedHashMap<String, Object>();
        headers.put("signature", "YQ==");
        headers.put("empty", "");
        headers.put("none", null);

        assertThat(Headers.split("{" + Headers.join(headers, "|") + "}", "|")).isEqualTo(headers);
        assertThat(Headers.split(" a = 1 ,", ",")).isEqualTo(Map.of("a", "1"));
        assertThatThrownBy(() -> Headers.split("=1", ",")).hasMessageContaining("a header with no name");
    }
}
