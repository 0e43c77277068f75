package dev.behaviorlock.isolation.vm.guest;

import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.PerlScripts;
import dev.behaviorlock.isolation.support.image.HostTools;
import dev.behaviorlock.isolation.support.image.Layer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The files that the guest's kernel starts from: Perl, {@code boot.pl} and the drivers. */
final class Initramfs {
    /** The lists that {@code boot.pl} loads. No other module can be loaded in a guest. */
    private static final Map<String, List<String>> MODULES = Map.of(
            "always", List.of("virtio_mmio", "virtio_blk", "virtio_console", "squashfs", "overlay"),
            "gateway", List.of("nf_tables", "nft_chain_nat", "nft_redir"));

    static void write(KernelPackage kernel, Path file) throws IOException, InterruptedException {
        Layer layer = new Layer();
        Path perl = HostTools.required("perl", "perl");
        layer.add(perl);
        for (Path library : HostTools.libraries(layer)) {
            layer.add(library);
        }
        for (Map.Entry<String, List<String>> list : MODULES.entrySet()) {
            StringBuilder names = new StringBuilder();
            for (Path module : kernel.modules(list.getValue())) {
                layer.place(module, Path.of("/modules").resolve(module.getFileName()));
                names.append(module.getFileName()).append('\n');
            }
            layer.write("/modules/" + list.getKey(), names.toString());
        }
        layer.directory("/image");
        layer.writeProgram(
                "/init",
                "#!" + perl + "\n"
                        + PerlScripts.program(Architecture.X86_64, Initramfs.class.getResourceAsStream("boot.pl")));
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            layer.writeCpio(out);
        }
    }
}
