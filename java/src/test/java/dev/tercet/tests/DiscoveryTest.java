package dev.tercet.tests;

import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.raises;
import static dev.tercet.tests.Expect.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.tercet.Backend;
import dev.tercet.Device;
import dev.tercet.DeviceInfo;
import dev.tercet.DeviceList;
import dev.tercet.DeviceUnavailableException;
import dev.tercet.MissingBackend;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class DiscoveryTest {
    @Test
    void everyBackendHasADeviceOrAReason() {
        DeviceList list = Device.list();
        Stream<Backend> present = list.devices().stream().map(DeviceInfo::backend).distinct();
        Stream<Backend> missing = list.missing().stream().map(MissingBackend::backend);
        assertEquals(List.of(Backend.values()), Stream.concat(present, missing).sorted().toList());
        list.missing().forEach(entry -> assertFalse(entry.reason().isEmpty()));
    }

    @Test
    void listedDevicesOpenByTheirId() {
        for (DeviceInfo info : Device.list().devices()) {
            try (Device device = Device.open(info.id())) {
                assertEquals(info.name(), device.info().name());
            }
        }
    }

    @Test
    void aListGivesTheOrderOfPreference() {
        try (Device device = Device.open("cuda:99, Emulator:Strict,emulator")) {
            assertEquals("emulator:strict", device.info().id());
        }
    }

    @Test
    void theDefaultAlwaysOpens() {
        try (Device device = Device.open()) {
            holds(device.upload(new int[] {1, 2}), 1, 2);
        }
    }

    @Test
    void aMissingDeviceIsAnError() {
        raises(DeviceUnavailableException.class, "cuda:99", () -> Device.open("cuda:99"));
    }

    @Test
    void anUnknownSelectorIsRefused() {
        refused("emulator:strict", () -> Device.open("emulator,vulkan"));
        refused("names no device", () -> Device.open("emulator:slow"));
    }
}
