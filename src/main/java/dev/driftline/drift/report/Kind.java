package dev.driftline.drift.report;

import dev.driftline.base.Worded;

/** What a finding is about. */
public enum Kind implements Worded {
  CHANGED,
  IMAGE,
  MISSING,
  STOPPED,
  REPLICAS,
  ORPHAN,
  OWNERSHIP,
  HEALTH,
  PLACEMENT,
  DNS,
  GPU,
  SOURCE,
  ROLLBACK;

  @Override
  public String label() {
    return this == DNS || this == GPU ? name() : Worded.super.label();
  }
}
