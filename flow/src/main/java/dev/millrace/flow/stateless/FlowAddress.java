package dev.millrace.flow.stateless;

import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where the flow to run is.
 *
 * @param strategy Where the flow comes from.
 * @param file The flow's file, in any format that Millrace reads, or its http or https URL. A relative path starts at the
 *     folder of the flow that names it.
 * @param registryUrl The address of the NiFi Registry. If left out, Millrace's own registry is used.
 * @param tls Holds the certificates for an https registry.
 * @param timeout How long each request for the flow may take.
 * @param bucket The name of the registry's bucket that holds the flow.
 * @param name The name of the flow in the bucket.
 * @param version The version of the flow; the latest if left out.
 */
public record FlowAddress(
        @Property(STRATEGY) @Default("FILE") Strategy strategy,

        @Property(value = FILE, formerly = "Dataflow File/URL")
        @When(property = STRATEGY, is = "FILE", required = true)
        @Nullable
        String file,

        @Property(REGISTRY_URL) @When(property = STRATEGY, is = "REGISTRY") @Nullable
        String registryUrl,

        @Property("Registry SSL Context Service") @When(property = STRATEGY, is = "REGISTRY") @Nullable
        SslContextService tls,

        @Property("Communications Timeout") @Default("15 secs")
        Duration timeout,

        @Property("Registry Bucket") @When(property = STRATEGY, is = "REGISTRY", required = true) @Nullable
        String bucket,

        @Property(NAME) @When(property = STRATEGY, is = "REGISTRY", required = true) @Nullable
        String name,

        @Property(value = "Flow Version", min = 1) @When(property = STRATEGY, is = "REGISTRY") @Nullable
        Integer version) {
    static final String STRATEGY = "Dataflow Specification Strategy";
    private static final String FILE = "Dataflow File";
    private static final String REGISTRY_URL = "Registry URL";
    private static final String NAME = "Flow Name";

    public enum Strategy {
        /** A file on this machine, or a URL. */
        @Choice(value = "Use Local File", label = "Use Local File or URL")
        FILE,
        /** A registry of versioned flows. */
        @Choice("Use NiFi Registry")
        REGISTRY
    }

    public FlowAddress {
        if (registryUrl != null && !isHttp(registryUrl))
            throw new SettingException(REGISTRY_URL, "it is not an address such as http://localhost:18080.");
    }

    boolean isLocalFile() {
        return file != null && !isHttp(file);
    }

    /** The property to blame when the flow cannot be had. */
    String property() {
        return strategy == Strategy.FILE ? FILE : NAME;
    }

    private static boolean isHttp(String text) {
        return text.matches("(?i)https?://.+");
    }
}
