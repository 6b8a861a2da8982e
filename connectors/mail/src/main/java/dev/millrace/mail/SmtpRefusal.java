package dev.millrace.mail;

import jakarta.mail.MessagingException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.jspecify.annotations.Nullable;

/** An SMTP server's answer of 4xx or 5xx. */
record SmtpRefusal(String opening, int code, @Nullable String text) {
    /** Those behind a failure to send: one for each refused recipient, or one for the whole message. */
    static List<SmtpRefusal> in(MessagingException failure) {
        var refusals = new ArrayList<SmtpRefusal>();
        for (Throwable link = failure; link != null; link = link.getCause()) {
            if (link instanceof SMTPAddressFailedException one)
                refusals.add(new SmtpRefusal(
                        "For " + one.getAddress().getAddress() + " it", one.getReturnCode(), one.getMessage()));
            else if (link instanceof SMTPSendFailedException all)
                refusals.add(new SmtpRefusal("It", all.getReturnCode(), all.getMessage()));
        }
        refusals.removeIf(answer -> answer.code() < 400);
        return refusals;
    }

    static String describe(List<SmtpRefusal> refusals) {
        return refusals.stream().map(SmtpRefusal::toString).collect(Collectors.joining(" "));
    }

    boolean isPermanent() {
        return code >= 500;
    }

    @Override
    public String toString() {
        return opening + " said \"" + Headers.oneLine(String.valueOf(text)).strip() + "\".";
    }
}
