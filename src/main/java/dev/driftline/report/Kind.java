package dev.driftline.report;

import dev.driftline.model.Worded;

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
  SOURCE
}
