package dev.millrace.api;

import dev.millrace.api.setting.Secret;
import java.net.Proxy;
import java.util.Optional;

/** A service that says which proxy to connect through. Any thread may use it. */
public interface ProxyService extends Service {
    /** The user name and password that a proxy asks for. */
    record Login(String user, Secret password) {}

    /** {@link Proxy#NO_PROXY} for a direct connection. Its address is not resolved. */
    Proxy proxy();

    Optional<Login> login();
}
