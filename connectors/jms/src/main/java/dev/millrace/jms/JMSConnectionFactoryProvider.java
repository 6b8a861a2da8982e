package dev.millrace.jms;

import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.SettingException;
import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;

/** Connects ConsumeJMS and PublishJMS to a broker, through the Jakarta JMS client of its vendor. */
@Component(nifi = "org.apache.nifi.jms.cf.JMSConnectionFactoryProvider", bundle = "nifi-jms-processors-nar")
public final class JMSConnectionFactoryProvider implements JmsProvider {
    /** @param properties Each calls the factory's setter of its name: queueManager calls setQueueManager. */
    public record Settings(
            @Include FactoryClass factory,
            @Dynamic(environment = true) SequencedMap<String, String> properties) {}

    private final Settings settings;
    private final String className;
    private final Vendor vendor;
    private final VendorLibraries libraries;

    public JMSConnectionFactoryProvider(Settings settings) {
        this.settings = settings;
        className = Endpoint.required(FactoryClass.CLASS, settings.factory().className());
        // IBM's Jakarta client is in another package, so its name tells without loading it.
        if (className.startsWith("com.ibm.mq.jms."))
            throw new SettingException(FactoryClass.CLASS, VendorLibraries.forJavax(className));
        vendor = Vendor.of(className);
        vendor.check(settings.factory().broker(), settings.factory().tls());
        libraries =
                new VendorLibraries(FactoryClass.LIBRARIES, settings.factory().libraries());
    }

    @Override
    public ClassLoader loader() {
        return libraries.loader();
    }

    @Override
    public ConnectionFactory factory() {
        ConnectionFactory factory;
        try {
            factory = VendorLibraries.asFactory(
                    libraries.load(className).getConstructor().newInstance());
        } catch (ReflectiveOperationException | LinkageError e) {
            throw libraries.unusable(className, Objects.requireNonNullElse(e.getCause(), e));
        }
        var bean = new Bean(factory, secrets());
        vendor.configure(bean, settings.factory().broker(), settings.factory().tls());
        settings.properties().forEach(bean::set);
        return factory;
    }

    @Override
    public List<String> secrets() {
        return Failures.secretsAmong(settings.properties());
    }

    @Override
    public void close() throws IOException {
        libraries.close();
    }
}
