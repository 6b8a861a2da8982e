package dev.millrace.sftp;

import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.OptionalFeature;
import org.apache.sshd.common.cipher.BuiltinCiphers;
import org.apache.sshd.common.kex.BuiltinDHFactories;
import org.apache.sshd.common.mac.BuiltinMacs;
import org.apache.sshd.common.signature.BuiltinSignatures;
import org.jspecify.annotations.Nullable;

/**
 * Which of SSH's algorithms to offer. Each list has commas between the names, the preferred first.
 *
 * @param negotiation Whether the lists below apply. If unset, they do.
 * @param ciphers Such as {@code aes256-gcm@openssh.com}.
 * @param keys The algorithms of servers' and accounts' keys, such as {@code ssh-ed25519}.
 * @param exchanges Such as {@code curve25519-sha256}.
 * @param macs Such as {@code hmac-sha2-256}.
 */
public record Algorithms(
        @Property(value = "Algorithm Negotiation", since = Property.Since.LATER_NIFI) @Nullable
        Negotiation negotiation,

        @Property(value = Algorithms.CIPHERS, environment = true) @Nullable
        String ciphers,

        @Property(value = Algorithms.KEYS, environment = true) @Nullable
        String keys,

        @Property(value = Algorithms.EXCHANGES, environment = true) @Nullable
        String exchanges,

        @Property(value = Algorithms.MACS, environment = true) @Nullable
        String macs) {

    static final String CIPHERS = "Ciphers Allowed";
    static final String KEYS = "Key Algorithms Allowed";
    static final String EXCHANGES = "Key Exchange Algorithms Allowed";
    static final String MACS = "Message Authentication Codes Allowed";

    public enum Negotiation {
        /** The usual algorithms are offered. */
        @Choice("DEFAULT")
        DEFAULT,
        /** Those that are listed are offered, and the usual ones of a kind with no list. */
        @Choice("CUSTOM")
        CUSTOM
    }

    /** @throws SettingException if a list has no algorithm that is known */
    void check() {
        chosen(CIPHERS, ciphers, () -> BuiltinCiphers.VALUES);
        chosen(KEYS, keys, () -> BuiltinSignatures.VALUES);
        chosen(EXCHANGES, exchanges, () -> BuiltinDHFactories.VALUES);
        chosen(MACS, macs, () -> BuiltinMacs.VALUES);
    }

    void applyTo(SshClient client) {
        // The processor does AES-GCM by itself, while SSHD's first choice, ChaCha20, is plain Java.
        var fastestFirst = new ArrayList<>(client.getCipherFactories());
        fastestFirst.sort(Comparator.comparing(cipher -> !cipher.getName().contains("-gcm")));
        client.setCipherFactories(fastestFirst);

        chosen(CIPHERS, ciphers, () -> BuiltinCiphers.VALUES)
                .ifPresent(list -> client.setCipherFactories(new ArrayList<>(list)));
        chosen(KEYS, keys, () -> BuiltinSignatures.VALUES)
                .ifPresent(list -> client.setSignatureFactories(new ArrayList<>(list)));
        chosen(MACS, macs, () -> BuiltinMacs.VALUES).ifPresent(list -> client.setMacFactories(new ArrayList<>(list)));
        chosen(EXCHANGES, exchanges, () -> BuiltinDHFactories.VALUES)
                .ifPresent(list -> client.setKeyExchangeFactories(
                        NamedFactory.setUpTransformedFactories(true, list, ClientBuilder.DH2KEX)));
    }

    /** A list says what is allowed, so a name that SSHD lacks is passed over while others remain. */
    private <T extends NamedResource & OptionalFeature> Optional<List<T>> chosen(
            String property, @Nullable String names, Supplier<Collection<T>> all) {
        if (names == null || negotiation == Negotiation.DEFAULT) return Optional.empty();
        List<T> known = all.get().stream().filter(OptionalFeature::isSupported).toList();
        List<T> listed = Stream.of(names.split(","))
                .flatMap(name -> known.stream().filter(one -> one.getName().equalsIgnoreCase(name.strip())))
                .toList();
        if (!listed.isEmpty()) return Optional.of(listed);
        throw new SettingException(
                property,
                "None of \"%s\" is known. Choose from %s."
                        .formatted(names, String.join(", ", NamedResource.getNameList(known))));
    }
}
