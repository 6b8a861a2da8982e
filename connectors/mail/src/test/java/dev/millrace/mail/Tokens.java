package dev.millrace.mail;

import dev.millrace.api.AccessTokenProvider;

/** Gives an expired token, until it is told that a server has refused that. */
public final class Tokens implements AccessTokenProvider {
    private volatile String current = "expired";

    @Override
    public Token token() {
        return new Token(current, null);
    }

    @Override
    public void discard(Token refused) {
        current = MailServer.PASSWORD;
    }
}
