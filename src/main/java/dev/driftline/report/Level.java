package dev.driftline.report;

import dev.driftline.model.Worded;

/** How much a finding matters. Only {@code DRIFT} puts a stack out of sync. */
public enum Level implements Worded {
  DRIFT,
  WARNING,
  NOTE
}
