//go:build !(go1.27 && goexperiment.jsonv2)

package encode

import "encoding/json"

// valueDepth is what a struct or an array adds to the depth.
const valueDepth = 0

// standardError returns encoding/json's error for v. In this dialect none depends on the text before v.
func standardError(_ []byte, v any) error {
	_, err := json.Marshal(v)
	return err
}

// standardEncoder is not called in this dialect, which has no MarshalJSONTo.
func standardEncoder(planKey) encodeFunc { return refuseType }

// nilReceiver is not called in this dialect.
func nilReceiver(any) any { return nil }
