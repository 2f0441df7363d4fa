package dev.driftline.mode.swarm.spec;

/** Places in a service's spec, as JSON pointers. */
public final class SpecPaths {
  public static final String TASK = "/TaskTemplate";
  public static final String CONTAINER = TASK + "/ContainerSpec";
  public static final String IMAGE = CONTAINER + "/Image";
  public static final String MOUNTS = CONTAINER + "/Mounts";
  public static final String CREDENTIALS = CONTAINER + "/Privileges/CredentialSpec";
  public static final String NETWORKS = TASK + "/Networks";
  public static final String PLACEMENT = TASK + "/Placement";
  public static final String PORTS = "/EndpointSpec/Ports";

  private SpecPaths() {}
}
