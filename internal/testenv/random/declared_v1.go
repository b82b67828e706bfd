//go:build !(go1.27 && goexperiment.jsonv2)

package random

import "reflect"

// versionTypes have methods that only some versions of encoding/json call.
var versionTypes []reflect.Type
