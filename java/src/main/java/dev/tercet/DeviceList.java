package dev.tercet;

import java.util.List;
import java.util.stream.IntStream;

/**
 * What this machine has.
 *
 * @param devices every device
 * @param missing every back end that has none
 */
public record DeviceList(List<DeviceInfo> devices, List<MissingBackend> missing) {
    static DeviceList of(DeviceListRef list) {
        DeviceInfoList devices = list.getDevices();
        MissingBackendList missing = list.getMissing();
        return new DeviceList(
                IntStream.range(0, devices.size()).mapToObj(devices::at).map(DeviceInfo::of).toList(),
                IntStream.range(0, missing.size())
                        .mapToObj(missing::at)
                        .map(entry -> new MissingBackend(entry.getBackend(), entry.getReason()))
                        .toList());
    }
}
