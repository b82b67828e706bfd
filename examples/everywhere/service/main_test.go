package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestClientsGetTheirAnswers(t *testing.T) {
	if err := exchange(clients * longestConversation); err != nil {
		t.Error(err)
	}
}

func TestServerRefusesBadBodies(t *testing.T) {
	for _, body := range []string{"", "{", `{"messages":[]}`, `{"messages":1}`} {
		response := httptest.NewRecorder()
		complete(response, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)))
		if response.Code != http.StatusBadRequest {
			t.Errorf("%q: got status %d", body, response.Code)
		}
	}
}
