package docs;

import dev.tercet.Device;
import org.junit.jupiter.api.AfterEach;

/** Gives the manual's Java its {@code gpu}. */
public abstract class OnDevice {
    protected final Device gpu = Device.open();

    @AfterEach
    protected void raiseAnyFault() {
        try (gpu) {
            gpu.synchronize();
        }
    }
}
