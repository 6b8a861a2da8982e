package dev.millrace.api.setting;

/** A sensitive value, which prints as stars. */
public record Secret(String reveal) {
    @Override
    public String toString() {
        return "********";
    }
}
