package dev.driftline.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Prints the figures of docs/reference/speed.md. {@code src/test/bench} runs each job in a JVM of
 * its own.
 */
public final class Benchmark {
  private Benchmark() {}

  private static Map<String, Samples.Job> jobs() {
    Map<String, Samples.Job> jobs = new LinkedHashMap<>();
    jobs.put("status", ColdStatus::overSockets);
    jobs.put("ssh", ColdStatus::overSsh);
    jobs.put("discover", ColdStatus::discovered);
    jobs.put("backup", BackupSpeed::run);
    jobs.put("updates", UpdateSpeed::run);
    jobs.put("read", FleetReads::near);
    jobs.put("far", FleetReads::far);
    jobs.put("window", LiveWindow::following);
    jobs.put("launch", WindowLaunch::run);
    jobs.put("scale", WindowAtScale::run);
    jobs.put("idle", LiveWindow::idle);
    jobs.put("watch", IdleWatch::run);
    jobs.put("growth", LiveWindow::growth);
    return jobs;
  }

  /** With no argument, lists the jobs. */
  public static void main(String[] names) throws Exception {
    if (names.length == 0 || !jobs().keySet().containsAll(List.of(names))) {
      System.out.println(String.join(" ", jobs().keySet()));
      System.exit(names.length == 0 ? 0 : 2);
    }
    for (String name : names) {
      jobs().get(name).run();
    }
    System.exit(0);
  }
}
