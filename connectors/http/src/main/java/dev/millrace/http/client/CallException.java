package dev.millrace.http.client;

import java.io.IOException;
import okhttp3.Request;

/** A request that got no whole response. The message names the address, without what may be secret in it. */
final class CallException extends IOException {
    private static final long serialVersionUID = 1;

    CallException(Request request, IOException cause) {
        super(request.method() + " " + Urls.address(request.url()) + " failed. " + describe(cause), cause);
    }

    private static String describe(IOException cause) {
        String kind = cause.getClass().getSimpleName();
        if (cause.getMessage() == null) return kind + ".";
        String words = cause.getMessage().endsWith(".") ? cause.getMessage() : cause.getMessage() + ".";
        return cause instanceof CallException || cause.getClass() == IOException.class ? words : kind + ": " + words;
    }
}
