package json_test

import (
	"testing"

	"github.com/briskjson/json"
)

func TestSnakeCaseAndCamelCase(t *testing.T) {
	for name, want := range map[string][2]string{
		"UserID": {"user_id", "userId"}, "HTTPServer": {"http_server", "httpServer"}, "IDs": {"ids", "ids"},
		"V2Name": {"v2_name", "v2Name"}, "UserIDsByURL": {"user_ids_by_url", "userIdsByUrl"}, "X": {"x", "x"},
		"IPv6Address": {"ipv6_address", "ipv6Address"}, "SHA256Sum": {"sha256_sum", "sha256Sum"}, "": {"", ""},
		"Already_Split__ID_": {"already_split_id", "alreadySplitId"}, "ÜberÄrger": {"über_ärger", "überÄrger"},
		"ASet": {"a_set", "aSet"}, "DBUser": {"db_user", "dbUser"}, "URLTo": {"url_to", "urlTo"},
	} {
		if got := [2]string{json.SnakeCase(name), json.CamelCase(name)}; got != want {
			t.Errorf("%s became %q, want %q", name, got, want)
		}
	}
}

func TestFieldNameNamesUntaggedFields(t *testing.T) {
	type (
		Inner   struct{ UserID, InnerName int }
		account struct {
			UserID     int `json:",omitempty"`
			Tagged     int `json:"TaggedName"`
			HTTPServer int
			HttpServer int //nolint:revive,staticcheck // It clashes with the field above on purpose.
			Loser      int
			Winner     int `json:"loser"`
			Inner
		}
	)
	c, v := json.Config{FieldName: json.SnakeCase}, account{UserID: 1, Tagged: 2, Winner: 3, Inner: Inner{InnerName: 4}}
	encodesTo(t, c, v, `{"user_id":1,"TaggedName":2,"loser":3,"inner_name":4}`)
	decodesTo(t, c, `{"USER_ID":1,"UserID":9,"TaggedName":2,"http_server":9,"loser":3,"inner_name":4}`, v)
	encodesTo(t, json.Config{FieldName: func(string) string { return "" }}, Inner{}, `{"UserID":0,"InnerName":0}`)
}
