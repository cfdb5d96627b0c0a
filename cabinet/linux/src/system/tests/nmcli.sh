# NetworkManager on a Pi that has joined "Home: 5G\". Files beside the program change its answers.
case "$*" in
*"radio all") [ -e "$here/off" ] && echo enabled:disabled || echo enabled:enabled ;;
"radio wifi on") rm "$here/off" ;;
*"device show") [ ! -e "$here/idle" ] || exec printf '%s\n' GENERAL.TYPE:wifi 'GENERAL.STATE:30 (disconnected)'
    printf '%s\n' GENERAL.TYPE:wifi 'GENERAL.STATE:100 (connected)' 'IP4.ADDRESS[1]:192.0.2.7/24' '' \
    GENERAL.TYPE:ethernet 'GENERAL.STATE:20 (unavailable)' '' \
    GENERAL.TYPE:loopback 'GENERAL.STATE:100 (connected (externally))' 'IP4.ADDRESS[1]:127.0.0.1/8' ;;
*"connection show") [ ! -e "$here/unsaved" ] || exit 0
    printf '%s\n' '00000000-0000-4000-8000-00000000cab1:802-3-ethernet::Wired connection 1' \
    '00000000-0000-4000-8000-0000000001d0:802-11-wireless::naqbu-wifi-4f6c64' \
    '00000000-0000-4000-8000-00000000401e:802-11-wireless:activated:preconfigured' ;;
*"connection show uuid"*401e) printf '%s\n' 'Home: 5G\' ;;
*"wifi list"*) printf '%s\n' '486F6D653A2035475C:40:WPA2' '486F6D653A2035475C:71:WPA1 WPA2' ':99:WPA2' '000000:98:WPA2' \
    '2D2D61736B0A2428FF29:90:WPA3' '43616665:60:' '4F6666696365:65:WPA2 802.1X' ;;
"connection add"*)
    for last; do :; done
    printf %s "$last" >"$here/ssid"
    echo "Connection 'naqbu-wifi-00' (00000000-0000-4000-8000-000000000ee0) successfully added."
    ;;
*"connection up"*ee0*)
    cat >"$here/stdin"
    [ ! -e "$here/failure" ] || {
        echo "Error: Connection activation failed: $(cat "$here/failure")" >&2
        echo "Hint: use 'journalctl -xe' to get more details." >&2
        exit 4
    }
    ;;
*"connection up"* | "connection modify"* | "connection delete"* | "agent secret") ;;
*) exit 2 ;;
esac
