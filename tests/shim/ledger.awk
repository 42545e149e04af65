# Read the shim's log. For each object that was not given back exactly as often
# as it was taken, print a site and what is wrong.

$1 == "call" { next }

{ site = $2; kind = $3; object = kind " " $4 }

# Only sub-devices are counted. Retain and release do nothing to a whole device.
site ~ /^clCreateSubDevices/ { is_sub_device[object] = 1 }
kind == "cl_device_id" && !(object in is_sub_device) { next }

$1 == "take" { taken_at[object, ++owed[object]] = site }
$1 == "give" && owed[object] == 0 { print site, "released once too often:", kind; next }
$1 == "give" { owed[object]-- }

END {
    for (object in owed) {
        split(object, words, " ")
        if (owed[object] > 0)
            print taken_at[object, owed[object]], "leaked:", words[1]
    }
}
