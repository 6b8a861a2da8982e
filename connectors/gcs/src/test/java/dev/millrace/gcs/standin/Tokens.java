package dev.millrace.gcs.standin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.api.client.json.gson.GsonFactory;
import com.google.api.client.json.webtoken.JsonWebSignature;
import com.google.gson.Gson;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Google's token endpoint, which knows one service account. */
final class Tokens {
    private static final String ACCOUNT = "flow@example.iam.gserviceaccount.com";

    /** Made once, since that is slow. */
    private static final KeyPair KEYS = newKeys();

    private final Map<String, String> holders = new ConcurrentHashMap<>();
    private volatile boolean isRevoked;

    private static KeyPair newKeys() {
        try {
            var generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(1024);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    String key(String tokenUrl) {
        String pem = Base64.getMimeEncoder().encodeToString(KEYS.getPrivate().getEncoded());
        return new Gson()
                .toJson(Map.of(
                        "type", "service_account",
                        "project_id", "example",
                        "client_id", "1",
                        "client_email", ACCOUNT,
                        "private_key_id", "1",
                        "private_key", "-----BEGIN PRIVATE KEY-----\n" + pem + "\n-----END PRIVATE KEY-----\n",
                        "token_uri", tokenUrl));
    }

    void revokeKey() {
        isRevoked = true;
    }

    void forget() {
        holders.clear();
    }

    void issue(Call call) throws IOException {
        Map<String, String> form = Call.pairs(new String(call.body().readAllBytes(), UTF_8));
        String holder = signer(requireNonNull(form.get("assertion")));
        if (holder == null || isRevoked) {
            call.answer(
                    400,
                    new TreeMap<>(Map.of("error", "invalid_grant", "error_description", "Invalid JWT Signature.")));
            return;
        }
        String token = UUID.randomUUID().toString();
        holders.put("Bearer " + token, holder);
        call.answer(200, Map.of("access_token", token, "token_type", "Bearer", "expires_in", 3600));
    }

    private static @Nullable String signer(String assertion) throws IOException {
        var jwt = JsonWebSignature.parse(GsonFactory.getDefaultInstance(), assertion);
        try {
            if (!jwt.verifySignature(KEYS.getPublic())) return null;
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
        return Objects.requireNonNullElse(
                jwt.getPayload().getSubject(), jwt.getPayload().getIssuer());
    }

    String holder(Call call) {
        String holder = holders.get(call.header("Authorization"));
        if (holder == null) throw new Refusal(401, "authError", "Invalid Credentials");
        return holder;
    }
}
