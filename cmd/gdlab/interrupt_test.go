package main

import (
	"context"
	"errors"
	"testing"
)

func TestInterruptAbandonsALongAxis(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	flags := &problemFlags{app: &app{ctx: ctx}, sweeps: true}
	if values, err := flags.parseValues("log:1e-3:1:1e6"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %d values and error %v", len(values), err)
	}
}
