package dev.millrace.processors.tls;

import dev.millrace.api.Context;
import dev.millrace.api.Severity;
import dev.millrace.api.SslContextService;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.attribute.FileTime;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** A TLS context that is made again when its files are replaced. */
abstract class RenewingContext implements SslContextService {
    static final String PROTOCOL = "TLS Protocol";
    static final String PROTOCOL_23 = "SSL Protocol";

    private final Stores stores;
    private final String protocol;
    private @Nullable Context engine;
    private @Nullable SSLContext current;
    private @Nullable X509TrustManager trust;
    private List<FileTime> versions = List.of();

    RenewingContext(Stores stores, String protocol) {
        this.stores = stores;
        this.protocol = protocol;
    }

    @Override
    public final synchronized void start(Context context) throws IOException {
        engine = context;
        load();
    }

    @Override
    public final synchronized SSLContext sslContext() {
        try {
            return current != null && versions.equals(stores.versions()) ? current : load();
        } catch (IOException e) {
            if (current == null) throw new UncheckedIOException(e.getMessage(), e);
            // The file may be only half written. Its next change is tried again.
            if (engine != null) engine.report(Severity.WARN, e.getMessage() + " The earlier certificates stay in use.");
            return current;
        }
    }

    @Override
    public final synchronized Optional<X509TrustManager> trustManager() {
        sslContext();
        return Optional.ofNullable(trust);
    }

    @Override
    public final Optional<StoreFile> keystore() {
        return Optional.ofNullable(stores.keystore())
                .map(file -> new StoreFile(
                        file, Stores.type(stores.keystoreType()), stores.keystorePassword(), stores.keyPassword()));
    }

    @Override
    public final Optional<StoreFile> truststore() {
        return Optional.ofNullable(stores.truststore())
                .map(file ->
                        new StoreFile(file, Stores.type(stores.truststoreType()), stores.truststorePassword(), null));
    }

    private SSLContext load() throws IOException {
        versions = stores.versions();
        try {
            SSLContext loaded = SSLContext.getInstance(protocol);
            TrustManager[] trusted = stores.trustManagers();
            loaded.init(stores.keyManagers(), trusted, null);
            trust = trusted == null ? null : (X509TrustManager) trusted[0];
            current = loaded;
            return loaded;
        } catch (GeneralSecurityException e) {
            throw new IOException("TLS cannot be set up: " + e.getMessage() + ".", e);
        }
    }
}
