//! One file a command, with its arguments and its `run`.

pub(super) mod ajustes;
pub(super) mod auditoria;
pub(super) mod avaliar;
pub(super) mod caixa;
pub(super) mod combinados;
pub(super) mod completar;
pub(super) mod conferir;
pub(super) mod copia;
pub(super) mod demo;
pub(super) mod diario;
pub(super) mod doutor;
pub(super) mod entrar;
pub(super) mod exportar;
pub(super) mod falar;
pub(super) mod gastos;
pub(super) mod manual;
pub(super) mod mcp;
pub(super) mod memoria;
pub(super) mod painel;
pub(super) mod pausa;
pub(super) mod pensar;
pub(super) mod relatorio;
pub(super) mod rotina;
pub(super) mod servico;
pub(super) mod simular;
pub(super) mod vigiar;
