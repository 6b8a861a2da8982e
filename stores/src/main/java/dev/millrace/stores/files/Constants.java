package dev.millrace.stores.files;

import dev.millrace.api.Expression;
import dev.millrace.api.setting.SettingException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks at load the settings that only warn if an attribute gives them a bad value. */
public final class Constants {
    private Constants() {}

    /** @throws SettingException if the setting is a constant, not blank, that the parser refuses */
    public static void check(String property, @Nullable Expression<String> setting, Consumer<String> parser) {
        if (setting == null) return;
        try {
            setting.constant().filter(text -> !text.isBlank()).ifPresent(parser);
        } catch (IllegalArgumentException e) {
            throw new SettingException(property, e.getMessage() + ".");
        }
    }
}
