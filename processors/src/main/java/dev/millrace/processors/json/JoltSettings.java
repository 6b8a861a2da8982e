package dev.millrace.processors.json;

import dev.millrace.api.Expression;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import org.jspecify.annotations.Nullable;

/**
 * Which Jolt transform to apply.
 *
 * @param operation What the specification describes.
 * @param specification The specification, in JSON with comments allowed, or the path of a file that holds it.
 * @param customClass The full name of the class.
 * @param modules Jar files, or folders of them, separated by commas.
 */
public record JoltSettings(
        @Property(
                value = "Jolt Transform",
                formerly = {"jolt-transform", "jolt-record-transform"})
        @Default("CHAIN")
        JoltOperation operation,

        @Property(
                value = JoltSettings.SPECIFICATION,
                formerly = {"jolt-spec", "jolt-record-spec"})
        @Nullable
        Expression<String> specification,

        @Property(
                value = "Custom Transformation Class Name",
                formerly = {"jolt-custom-class", "jolt-record-custom-class"})
        @When(property = "Jolt Transform", is = "CUSTOM", required = true)
        @Nullable
        Expression<String> customClass,

        @Property(
                value = JoltSettings.MODULES,
                formerly = {"jolt-custom-modules", "jolt-record-custom-modules"},
                environment = true)
        @Nullable
        String modules) {

    static final String SPECIFICATION = "Jolt Specification";
    static final String MODULES = "Custom Module Directory";

    public JoltSettings {
        if (specification == null && operation != JoltOperation.SORT) {
            throw new SettingException(
                    SPECIFICATION, "Every transform but Sort needs one. Give its JSON, or a file's path.");
        }
    }
}
