package dev.driftline.drift.report;

import dev.driftline.base.Worded;

/** How much a finding matters. Only {@code DRIFT} puts a stack out of sync. */
public enum Level implements Worded {
  DRIFT,
  WARNING,
  NOTE
}
