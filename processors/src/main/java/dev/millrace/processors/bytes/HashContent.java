package dev.millrace.processors.bytes;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * Puts the hash of the content, in hexadecimal, in an attribute of your choice. NiFi 2 no longer has it: for a flow that
 * must also run there, use CryptographicHashContent.
 */
@Component(
        formerly = "org.apache.nifi.processors.standard.HashContent",
        routes = {"success: Hashed.", "failure: Nothing takes it: any bytes can be hashed."})
public record HashContent(Settings settings) implements Processor {
    /**
     * @param attribute Where the hash goes.
     * @param algorithm How to hash.
     */
    public record Settings(
            @Property("Hash Attribute Name") @Default("hash.value")
            String attribute,

            @Property("Hash Algorithm") @Default("MD5") HashAlgorithm algorithm) {}

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        var name = AttributeNames.of(settings.attribute());
        for (FlowFile file : batch)
            out.send(Route.SUCCESS, file.with(name, settings.algorithm().hash(file.content())));
    }
}
