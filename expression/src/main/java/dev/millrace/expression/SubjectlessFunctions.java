package dev.millrace.expression;

import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions that start an expression. */
final class SubjectlessFunctions {
    private SubjectlessFunctions() {}

    static @Nullable Node compile(Call call) {
        Environment environment = call.environment();
        return switch (call.name()) {
            case "literal" -> literal(call);
            case "now" ->
                call.gives(
                        Kind.DATE,
                        Variability.VARYING,
                        scope -> Instant.ofEpochMilli(environment.clock().millis()));
            case "nextInt" ->
                call.gives(
                        Kind.NUMBER,
                        Variability.ORDERED,
                        scope -> environment.counter().getAndIncrement());
            case "UUID" ->
                call.gives(
                        Kind.TEXT,
                        Variability.VARYING,
                        scope -> UUID.randomUUID().toString());
            case "random" ->
                call.gives(
                        Kind.NUMBER,
                        Variability.VARYING,
                        scope -> ThreadLocalRandom.current().nextLong(Long.MAX_VALUE));
            case "thread" ->
                call.gives(
                        Kind.TEXT,
                        Variability.VARYING,
                        scope -> Thread.currentThread().getName());
            case "ip" -> host(call, InetAddress::getHostAddress);
            case "hostname" ->
                host(call, wantsFullName(call) ? InetAddress::getCanonicalHostName : InetAddress::getHostName);
            case "getStateValue" -> stateValue(call);
            case "getUri" -> uri(call);
            default -> null;
        };
    }

    /** As in NiFi, no value becomes the word "null". */
    private static Node literal(Call call) {
        Eval<String> value = call.text(0);
        return call.gives(Kind.TEXT, scope -> value.getOr(scope, "null"));
    }

    private static boolean wantsFullName(Call call) {
        if (!call.hasConstantArguments()) {
            throw call.span().error("the argument of hostname() must be fixed", "Write true or false.");
        }
        return call.has(0) && call.argument(0).asBoolean().holds(Scope.empty());
    }

    private static Node host(Call call, Function<InetAddress, String> describe) {
        try {
            return Node.constant(Kind.TEXT, describe.apply(InetAddress.getLocalHost()), call.span());
        } catch (UnknownHostException e) {
            throw call.span()
                    .error("this machine's name has no address: " + e.getMessage(), "Add the name to the hosts file.");
        }
    }

    private static Node stateValue(Call call) {
        Eval<String> name = call.text(0);
        return call.gives(Kind.TEXT, Variability.VARYING, scope -> {
            String key = name.get(scope);
            return key == null ? null : scope.state(key);
        });
    }

    private static Node uri(Call call) {
        Eval<String> scheme = call.text(0);
        Eval<String> user = call.text(1);
        Eval<String> host = call.text(2);
        Eval<Integer> port = call.integer(3);
        Eval<String> path = call.text(4);
        Eval<String> query = call.text(5);
        Eval<String> fragment = call.text(6);
        return call.gives(Kind.TEXT, scope -> {
            try {
                return new URI(
                                scheme.get(scope),
                                user.get(scope),
                                host.get(scope),
                                port.require(scope),
                                path.get(scope),
                                query.get(scope),
                                fragment.get(scope))
                        .toString();
            } catch (URISyntaxException e) {
                // Not the whole message, which repeats any password.
                throw new IllegalArgumentException("the parts make no URI: " + e.getReason());
            }
        });
    }
}
