# U-Boot's script: chooses a slot and starts its kernel. No update replaces it.
# It needs only devtype, devnum, scriptaddr and fdt_addr, so it also runs on QEMU's virt machine.

setexpr copy1 ${scriptaddr} + 100000
setexpr copy2 ${scriptaddr} + 101000
setexpr scratch ${scriptaddr} + 200000
setexpr packed ${scriptaddr} + 1000000
setexpr initrd ${scriptaddr} + 6000000
setexpr kernel ${scriptaddr} + 8000000
setexpr scratch_text ${scratch} + 4

# This starts the display, which Linux keeps until its own driver is ready, and blanks it.
setenv stdout serial,vidconsole
cls
setenv stdout serial

setenv mode 1280x720MR-32@60
if load ${devtype} ${devnum}:1 ${scratch} kernel.txt; then
    env import -t -r ${scratch} ${filesize} mode options
fi

# The counters are in two sectors, as fw_setenv keeps them: a CRC, a serial number, and text. A change
# goes to the older sector, so a torn write spoils only that. This U-Boot knows the layout only
# without the serial number, hence the copying.
${devtype} dev ${devnum}
${devtype} read ${copy1} 2000 1
${devtype} read ${copy2} 4000 1
setexpr at ${copy1} + 4
setexpr.b serial1 *${at}
setexpr at ${copy2} + 4
setexpr.b serial2 *${at}
setexpr lead ${serial2} - ${serial1}
setexpr lead ${lead} % 100
setenv oldest_first ${copy2} ${copy1}
if test ${lead} = 1; then
    setenv oldest_first ${copy1} ${copy2}
fi

setenv current
for copy in ${oldest_first}; do
    setexpr at ${copy} + 5
    cp.b ${copy} ${scratch} 4
    cp.b ${at} ${scratch_text} 1fb
    if env import -c ${scratch} 1ff BOOT_ORDER BOOT_A_LEFT BOOT_B_LEFT; then
        setenv current ${copy}
    fi
done

setenv save 'setexpr at ${current} + 4; setexpr.b serial *${at} + 1; if test ${current} = ${copy1}; then setenv current ${copy2}; setenv sector 4000; else setenv current ${copy1}; setenv sector 2000; fi; env export -c -s 1ff ${scratch} BOOT_ORDER BOOT_A_LEFT BOOT_B_LEFT; cp.b ${scratch} ${current} 4; setexpr at ${current} + 4; mw.b ${at} ${serial}; setexpr at ${current} + 5; cp.b ${scratch_text} ${at} 1fb; ${devtype} write ${current} ${sector} 1'

if test -z "${current}"; then
    setenv BOOT_ORDER A B
    setenv BOOT_A_LEFT 9
    setenv BOOT_B_LEFT 9
    setenv current ${copy2}
    run save
fi

# Linux cannot restart a Pi until the initrd has loaded the watchdog's driver, which then takes this
# over. So a kernel on trial has 16 seconds to get that far. This U-Boot has no command for it.
setenv watchdog
fdt addr ${fdt_addr}
if fdt get size at /soc/watchdog@7e100000 compatible; then
    setenv watchdog 3f1000
    if fdt get size at /emmc2bus compatible; then
        setenv watchdog fe1000
    fi
fi
setenv start_watchdog 'mw.l ${watchdog}24 5a0fffff; mw.l ${watchdog}1c 5a000020'

# A slot with 9 tries has proved itself, and its boots are not counted. One with fewer is on trial.
setenv why proven
for slot in ${BOOT_ORDER}; do
    if test ${slot} = A; then
        setenv partition 2
        setenv left ${BOOT_A_LEFT}
    else
        setenv partition 3
        setenv left ${BOOT_B_LEFT}
    fi

    setenv start
    if test "${left}" = 9; then
        setenv start naqbu_boot=${why}
    elif itest 0${left} -gt 0; then
        setexpr BOOT_${slot}_LEFT ${left} - 1
        if run save; then
            setenv start naqbu_boot=trial sysctl.kernel.hung_task_panic=1
        fi
    fi

    if test -n "${start}"; then
        # Each slot brings its own options, so that an update can change them.
        setenv slot_options
        if load ${devtype} ${devnum}:${partition} ${scratch} /boot/options.txt; then
            env import -t ${scratch} ${filesize} slot_options
        fi
        setenv bootargs "${slot_options} rauc.slot=${slot} ${start} video=HDMI-A-1:${mode} video=HDMI-A-2:${mode} ${options}"
        if load ${devtype} ${devnum}:${partition} ${packed} /boot/kernel.gz && unzip ${packed} ${kernel} && load ${devtype} ${devnum}:${partition} ${initrd} /boot/initrd.gz; then
            if test "${left}" != 9 && test -n "${watchdog}"; then
                run start_watchdog
            fi
            booti ${kernel} ${initrd}:${filesize} ${fdt_addr}
        fi
        if test "${left}" != 9; then
            setenv BOOT_${slot}_LEFT 0
            run save
        fi
    fi
    setenv why fallback
done

setenv stdout serial,vidconsole
echo "Naqbu cannot start from this card. Write the image to it again, or to a new one."
sleep 60
reset
