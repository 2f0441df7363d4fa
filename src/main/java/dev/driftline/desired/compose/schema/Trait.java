package dev.driftline.desired.compose.schema;

/** A rule for checking, merging or printing an attribute. */
public enum Trait {
  REQUIRED,
  NULLABLE,
  /** Only as text, never as a bare number. */
  QUOTED,
  /** Only as a bare number. */
  UNQUOTED,
  UNSIGNED,
  /** A list in which no item may come twice. */
  UNIQUE,
  /** A map whose keys are limited to letters, digits and {@code ._-}. */
  NAMED,
  /** A group in which unknown attributes are ignored. */
  OPEN,
  /** A later file replaces it whole. */
  REPLACED,
  /** Printed even when it is zero, false or empty. A null stays null. */
  KEPT,
  /** Printed in JSON even when it is absent. */
  ALWAYS,
  /** Printed only when false. */
  OPT_OUT,
  /** Its name starts with a capital in JSON. */
  CAPITAL,
  /** Never printed. */
  HIDDEN
}
