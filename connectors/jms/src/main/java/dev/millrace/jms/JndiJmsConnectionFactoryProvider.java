package dev.millrace.jms;

import static java.util.Objects.requireNonNull;
import static javax.naming.Context.INITIAL_CONTEXT_FACTORY;
import static javax.naming.Context.PROVIDER_URL;
import static javax.naming.Context.SECURITY_CREDENTIALS;
import static javax.naming.Context.SECURITY_PRINCIPAL;

import dev.millrace.api.OutageException;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.SettingException;
import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.SequencedMap;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Connects ConsumeJMS and PublishJMS to a broker, through a connection factory that it looks up in JNDI for each connection. */
@Component(nifi = "org.apache.nifi.jms.cf.JndiJmsConnectionFactoryProvider", bundle = "nifi-jms-processors-nar")
public final class JndiJmsConnectionFactoryProvider implements JmsProvider {
    /** @param environment More entries for the JNDI environment. */
    public record Settings(
            @Include JndiLookup lookup,
            @Dynamic(environment = true) SequencedMap<String, String> environment) {}

    private final Map<String, String> environment = new HashMap<>();
    private final String contextFactory;
    private final String name;
    private final VendorLibraries libraries;

    public JndiJmsConnectionFactoryProvider(Settings settings) {
        JndiLookup lookup = settings.lookup();
        contextFactory = Endpoint.required(JndiLookup.CONTEXT_FACTORY, lookup.contextFactory());
        environment.put(INITIAL_CONTEXT_FACTORY, contextFactory);
        environment.put(PROVIDER_URL, Endpoint.required(JndiLookup.URL, lookup.url()));
        if (lookup.principal() != null) environment.put(SECURITY_PRINCIPAL, lookup.principal());
        if (lookup.credentials() != null)
            environment.put(SECURITY_CREDENTIALS, lookup.credentials().reveal());
        environment.putAll(settings.environment());
        name = Endpoint.required(JndiLookup.NAME, lookup.name());
        refuseObjectDirectory(JndiLookup.URL, requireNonNull(environment.get(PROVIDER_URL)));
        refuseObjectDirectory(JndiLookup.NAME, name);
        libraries = new VendorLibraries(JndiLookup.LIBRARIES, lookup.libraries());
    }

    private static void refuseObjectDirectory(String property, String address) {
        if (address.matches("(?is)(.*[\\s,])?(ldaps?|rmi|iiop\\w*|corba\\w+):.*")) {
            throw new SettingException(
                    property,
                    "a directory of this kind answers with Java objects, and so can run code here."
                            + " Use the vendor's own directory, or a JMSConnectionFactoryProvider.");
        }
    }

    @Override
    public ClassLoader loader() {
        return libraries.loader();
    }

    @Override
    @SuppressWarnings("BanJNDI") // The name is the flow author's, never the data's.
    public ConnectionFactory factory() {
        // JNDI's own complaint would not say where the jars go.
        libraries.load(contextFactory);
        var entries = new Properties();
        entries.putAll(environment);
        try {
            var directory = new InitialContext(entries);
            try {
                return VendorLibraries.asFactory(directory.lookup(name));
            } finally {
                directory.close();
            }
        } catch (NamingException e) {
            throw new OutageException("Cannot look up \"%s\" in JNDI (%s: %s)."
                    .formatted(name, e.getClass().getSimpleName(), Failures.explain(e, secrets())));
        } catch (LinkageError e) {
            throw libraries.unusable(contextFactory, e);
        }
    }

    @Override
    public List<String> secrets() {
        return Failures.secretsAmong(environment);
    }

    @Override
    public void close() throws IOException {
        libraries.close();
    }
}
