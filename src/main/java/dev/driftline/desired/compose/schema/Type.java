package dev.driftline.desired.compose.schema;

/** What kind of value an attribute takes. */
public enum Type {
  /** Fixed attribute names. */
  GROUP("a mapping"),
  /** Keys that the user chooses. */
  MAP("a mapping"),
  LIST("a list"),
  TEXT("text"),
  /** Becomes text. */
  WORD("text or a number"),
  /** Becomes text. */
  VALUE("text, a number or a boolean"),
  BOOLEAN("true or false"),
  INTEGER("a whole number"),
  DECIMAL("a number"),
  SIZE("a size such as 512m"),
  DURATION("a duration such as 1m30s"),
  MODE("an octal file mode such as 0440"),
  COUNT("a number or \"all\"");

  private final String description;

  Type(String description) {
    this.description = description;
  }

  /** Completes "must be". */
  public String description() {
    return description;
  }
}
