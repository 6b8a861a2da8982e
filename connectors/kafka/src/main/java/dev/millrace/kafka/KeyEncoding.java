package dev.millrace.kafka;

import dev.millrace.api.setting.Choice;

/** How a message's key stands in the attribute {@code kafka.key}. */
public enum KeyEncoding {
    /** As UTF-8 text. */
    @Choice(value = "utf-8", label = "UTF-8 Encoded")
    UTF8,
    /** As hexadecimal digits. */
    @Choice(value = "hex", label = "Hex Encoded")
    HEX,
    /** The attribute is not used. */
    @Choice(value = "do-not-add", label = "Do Not Add Key as Attribute")
    NONE
}
