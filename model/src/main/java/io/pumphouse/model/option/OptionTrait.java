package io.pumphouse.model.option;

/** What sets an option apart for validation and safety. */
public enum OptionTrait {
    REQUIRED,
    /** Its value is never shown, wherever it came from. */
    SECRET,
    /** It says where connections go, or whom they trust, so it decides who sees the server's secrets. */
    ENDPOINT,
    /** Only a ForeignServer may set it. */
    ADMIN_ONLY,
    /** It names the data itself, such as a topic: positions and pending rows are bound to its value. */
    IDENTITY
}
