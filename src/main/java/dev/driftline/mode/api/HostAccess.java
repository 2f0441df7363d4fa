package dev.driftline.mode.api;

import dev.driftline.actual.backup.BackupStore;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.drift.plan.Timing;
import java.util.function.Function;

/**
 * What a plan is applied with.
 *
 * @param backupId for the backup that it makes, if any
 * @param backupsOn the stack's backups on another host, by its name
 */
public record HostAccess(
    Engine engine,
    HostFiles files,
    String backupId,
    Function<String, BackupStore> backupsOn,
    Timing timing) {}
