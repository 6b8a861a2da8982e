package dev.millrace.gcs;

import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Step;
import dev.millrace.rig.FreePorts;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stand-in is the proxy, and nothing listens at the storage address, so only requests through the proxy work. */
class ProxyTest extends WithStandIn {
    private ProcessorAssert proxied(Class<? extends Step> type, boolean signsIn) throws IOException {
        var step = step(type)
                .with("Storage API URL", "http://127.0.0.1:" + FreePorts.next())
                .with("gcp-proxy-host", "127.0.0.1")
                .with("gcp-proxy-port", "" + gcs.port());
        return signsIn ? step.with("gcp-proxy-user-name", "user").with("gcp-proxy-user-password", "secret") : step;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void carriesObjectsUnchanged(boolean signsIn) throws IOException {
        Set<String> logins = ConcurrentHashMap.newKeySet();
        gcs.cause((moment, offset, call) -> logins.add(call.header("Proxy-Authorization")));
        byte[] packed = gzip(noise(MB));
        logs.put("a", packed, "contentEncoding", "gzip");

        FlowFile fetched = proxied(FetchGCSObject.class, signsIn)
                .given(flowFile("filename", "a"))
                .run()
                .only("success");
        proxied(PutGCSObject.class, signsIn)
                .with("Key", "b")
                .given(fetched)
                .run()
                .only("success");

        assertSame(logs.get("b").bytes(), packed);
        assertThat(logins).containsExactly(signsIn ? "Basic dXNlcjpzZWNyZXQ=" : "");
    }
}
