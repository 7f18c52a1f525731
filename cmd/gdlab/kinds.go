package main

import (
	"gdlab/report/table"
	"gdlab/results"
)

// tablesOf holds, for each kind of record, how results show and export lay out the one with an id.
var tablesOf = map[results.Kind]func(store *results.Store, id string) ([]table.Table, error){}

// registerTables gives the tables of a kind of record. The file of the command that stores it calls this from init.
func registerTables[R results.Record](tables func(R) []table.Table) {
	var zero R
	tablesOf[zero.Kind()] = func(store *results.Store, id string) ([]table.Table, error) {
		stored, err := results.Load[R](store, id)
		if err != nil {
			return nil, err
		}
		return tables(stored.Record), nil
	}
}
