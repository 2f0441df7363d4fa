package dev.driftline.fleet;

import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps what a sync reports, and answers as a test tells it to. */
public class RecordingListener implements SyncListener {
  public final Map<Integer, StepState> states = new TreeMap<>();
  public final List<String> lines = new CopyOnWriteArrayList<>();
  public final List<String> questions = new ArrayList<>();
  public boolean revert = true;

  /** The sync is cancelled once a step's detail starts with this. */
  public String cancelAt = "\0";

  @Override
  public void step(int step, StepState state, String detail) {
    states.put(step, state);
    lines.add(detail);
  }

  @Override
  public void output(int step, String line) {
    lines.add(line);
  }

  @Override
  public void waiting(String why) {
    lines.add(why);
  }

  @Override
  public boolean confirmRevert(String question) {
    questions.add(question);
    return revert;
  }

  @Override
  public boolean cancelled() {
    return lines.stream().anyMatch(line -> line.startsWith(cancelAt));
  }
}
