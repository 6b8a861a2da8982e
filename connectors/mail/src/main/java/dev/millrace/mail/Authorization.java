package dev.millrace.mail;

import dev.millrace.api.AccessTokenProvider;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.When;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * @param mode What the server is given to prove who the user is.
 * @param tokens Where access tokens come from.
 */
public record Authorization(
        @Property(value = Authorization.MODE, nifi23 = "authorization-mode") @Default("PASSWORD")
        Mode mode,

        @Property(value = "OAuth2 Access Token Provider", nifi23 = "oauth2-access-token-provider")
        @When(property = Authorization.MODE, is = "OAUTH", required = true)
        @Nullable
        AccessTokenProvider tokens) {
    static final String MODE = "Authorization Mode";

    public enum Mode {
        /** A password. */
        @Choice(value = "password-based-authorization-mode", label = "Use Password")
        PASSWORD,
        /** An OAuth 2 access token, by XOAUTH2. */
        @Choice(value = "oauth-based-authorization-mode", label = "Use OAuth2")
        OAUTH
    }

    interface Attempt {
        void with(@Nullable String secret) throws MessagingException;
    }

    /** Signs in with the password or a token. A token that is refused is not used again. */
    void signIn(@Nullable Secret password, Attempt attempt) throws MessagingException {
        if (tokens == null) {
            attempt.with(password == null ? null : password.reveal());
            return;
        }
        AccessTokenProvider.Token token;
        try {
            token = tokens.token();
        } catch (IOException e) {
            throw Outages.of("There is no access token to sign in with.", e);
        }
        try {
            attempt.with(token.value());
        } catch (AuthenticationFailedException e) {
            tokens.discard(token);
            throw e;
        }
    }
}
