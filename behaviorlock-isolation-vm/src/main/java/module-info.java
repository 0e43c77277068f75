import org.jspecify.annotations.NullMarked;

/** The isolation backend that gives each run a virtual machine. It is found by its id, {@code vm}. */
@NullMarked
open module dev.behaviorlock.isolation.vm {
    requires static org.jspecify;
    requires dev.behaviorlock.api;
    requires dev.behaviorlock.common;
    requires dev.behaviorlock.isolation.support;
    requires org.apache.commons.compress;
    requires org.apache.commons.io;

    exports dev.behaviorlock.isolation.vm.guest to
            dev.behaviorlock.cli;

    provides dev.behaviorlock.api.isolation.IsolatedRunner with
            dev.behaviorlock.isolation.vm.machine.VmRunner;
}
